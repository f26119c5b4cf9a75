// All that a view can use. A view imports it as "brine/console".

export { h } from "preact";
export { useEffect, useRef, useState } from "preact/hooks";
export * from "./api.ts";
export * from "./forms.ts";
export * from "./load.ts";
export * from "./markdown.ts";
export * from "./name.ts";
export * from "./navigation.ts";
export * from "./parts.ts";
export * from "./settings.ts";
export * from "./shared.ts";
export { isSigningOut, newId, storageKey, unsent } from "./storage.ts";
export * from "./toast.ts";
export * from "./unread.ts";
export * from "./view.ts";
export * from "./words.ts";
