// Messages under the sheet. Each has a key, so saying a thing twice shows it once.

const list = document.getElementById("notices");
const find = (key) => [...list.children].find((notice) => notice.dataset.key === key);

export const words = document.getElementById("words").dataset;
export const say = (text, values) => text.replace(/{(\w+)}/g, (_, name) => values[name]);
export const withdraw = (key) => find(key)?.remove();

/** Withdraws the notices whose keys have this start, except those listed. */
export function withdrawAllBut(start, kept) {
  for (const { dataset } of [...list.children]) {
    if (dataset.key.startsWith(start) && !kept.includes(dataset.key)) withdraw(dataset.key);
  }
}

/** `answers` are [label, action] pairs. With `onDismiss: null` it cannot be dismissed. */
export function notify(key, { text, answers = [], asking, onDismiss = () => withdraw(key) }) {
  text ||= words.unreachable;
  const old = find(key)?.children;
  if (old?.[0].textContent === text && old[1].children.length === answers.length) return;
  withdraw(key);
  const notice = document.getElementById("notice").content.firstChild.cloneNode(true);
  const [message, buttons, dismiss] = notice.children;
  notice.dataset.key = key;
  notice.classList.toggle("asking", Boolean(asking));
  message.textContent = text;
  for (const [textContent, onclick] of answers) {
    const button = document.createElement("button");
    buttons.append(Object.assign(button, { className: "button", textContent, onclick }));
  }
  Object.assign(dismiss, { onclick: onDismiss, hidden: !onDismiss });
  // Questions come first, so that other notices cannot push them out of view.
  list.insertBefore(notice, asking ? list.querySelector(".notice:not(.asking)") : null);
  if (asking) buttons.firstChild.focus();
}
