// Asks for the token when there is none. The page is only hidden meanwhile, so that what was being
// typed is still there afterwards.
import { type ComponentChildren, Fragment, render } from "preact";
import { account, signIn, signInFromAddress } from "./lib/account.ts";
import { Field, Form, h, Muted, Toasts, UNREACHABLE, type Values } from "./lib/index.ts";

export async function renderSignedIn(content: ComponentChildren): Promise<void> {
  await signInFromAddress();
  render(h(Gate, null, content), document.body.appendChild(document.createElement("div")));
}

function Gate({ children }: { children?: ComponentChildren }) {
  const { token, wasRefused } = account.use();
  return h(
    Fragment,
    null,
    h("div", { hidden: !token }, children),
    !token && h(SignIn, { wasRefused }),
    h(Toasts, null),
  );
}

function SignIn({ wasRefused }: { wasRefused?: boolean }) {
  async function submit({ token = "" }: Values): Promise<void> {
    const isTaken = await signIn(token.trim()).catch(() => Promise.reject(new Error(UNREACHABLE)));
    if (!isTaken) throw new Error("The server does not take that token.");
  }
  const reason = wasRefused && "The token has changed, or is wrong. ";
  const attributes = { autocomplete: "current-password", autofocus: true };
  return h(
    "main",
    { class: "sign-in" },
    h("img", { src: "console/icon.svg", alt: "" }),
    h("h1", null, "Sign in to Brine"),
    h(Muted, null, reason, "On the server, ", h("code", null, "brine token"), " prints the token."),
    h(
      Form,
      { submit, buttons: h("button", { class: "main" }, "Sign in") },
      h(Field, { label: "Token", name: "token", type: "password", required: true, attributes }),
    ),
  );
}
