// Whether this is a home-screen app. If so, its files go through the share sheet.

export const isInstalled = navigator.standalone || matchMedia("(display-mode: standalone)").matches;

if (isInstalled) import("./file-dialog.js");
