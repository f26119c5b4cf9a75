// Asks for the token when there is none. The page is only hidden meanwhile, so that what was being
// typed is still there afterwards.

import { type ComponentChildren, Fragment, render } from "preact";
import { account, keepToken } from "./lib/account.ts";
import {
  Field,
  Form,
  h,
  Muted,
  messageOf,
  Problem,
  Toasts,
  takesToken,
  toast,
} from "./lib/index.ts";
import { COMMAND, NAME } from "./lib/name.ts";

const LINK = /#token=(.*)/;
/** What a header can hold. */
const TOKEN = /^[ -~]+$/;

export const Logo = () => h("img", { src: import.meta.resolve("./icons/icon.svg"), alt: "" });

export async function renderSignedIn(content: ComponentChildren): Promise<void> {
  await signInFromAddress("");
  addEventListener("hashchange", ({ oldURL }) => signInFromAddress(new URL(oldURL).hash));
  const root = document.createElement("div");
  document.body.replaceChildren(root);
  render(h(Gate, null, content), root);
}

/** A token is tried before it is kept, so that an old one signs nobody out. */
async function signIn(token: string, ifRefused: string): Promise<void> {
  if (!TOKEN.test(token) || !(await takesToken(token))) throw new Error(ifRefused);
  keepToken(token);
}

async function signInFromAddress(previousHash: string): Promise<void> {
  const given = LINK.exec(location.hash)?.[1];
  if (given === undefined) return;
  history.replaceState(null, "", location.pathname + previousHash);
  if (given === account.get().token) return;
  try {
    await signIn(given, "That link's token is out of date.");
  } catch (error) {
    if (account.get().token) toast(`${messageOf(error)} You are still signed in.`);
    else account.set({ problem: messageOf(error) });
  }
}

function Gate({ children }: { children?: ComponentChildren }) {
  const { token, problem } = account.use();
  return h(
    Fragment,
    null,
    h("div", { hidden: !token }, children),
    !token && h(SignIn, { problem }),
    h(Toasts, null),
  );
}

function SignIn({ problem }: { problem?: string }) {
  // A copy on the home screen has no address bar, so the whole link may be pasted here.
  function submit({ token = "" }): Promise<void> {
    account.set({});
    const typed = (LINK.exec(token)?.[1] ?? token).trim();
    return signIn(typed, "The server does not take that token.");
  }
  const attributes = { autocomplete: "current-password", autofocus: true };
  return h(
    "main",
    { class: "sign-in" },
    h(Logo, null),
    h("h1", null, `Sign in to ${NAME}`),
    problem && h(Problem, null, problem),
    h(Muted, null, "On the server, ", h("code", null, `${COMMAND} token`), " prints the token."),
    h(
      Form,
      { submit, buttons: h("button", { class: "main" }, "Sign in") },
      h(Field, { label: "Token", name: "token", type: "password", required: true, attributes }),
    ),
  );
}
