// Whether this is a home-screen app. On iOS, its files go through the share sheet.

export const isInstalled = navigator.standalone || matchMedia("(display-mode: standalone)").matches;

if (navigator.standalone) import("./file-dialog.js");
