Object.assign(document.getElementById("print"), { hidden: false, onclick: () => print() });
