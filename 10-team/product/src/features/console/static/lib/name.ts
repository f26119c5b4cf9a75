// The product's name and command, which the server writes into the page.

export const NAME = document.documentElement.dataset.name ?? "";
export const COMMAND = document.documentElement.dataset.command ?? "";
