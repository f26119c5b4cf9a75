// Which paths hold credentials, and which run code later.
import { readdirSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, isAbsolute, join, relative, sep } from "node:path";
import type { Env } from "../../lib/env.ts";
import { PACKAGE_FOLDER } from "../../lib/installation.ts";
import { isInside, realPath } from "../../lib/real-path.ts";

/** Each name matches a file, or a folder and all that it holds. */
function anyOf(names: string): RegExp {
  return new RegExp(`(^|/)(${names.trim().split(/\s+/).join("|")})($|/)`, "i");
}

const CREDENTIALS = anyOf(String.raw`
  \.(ssh|gnupg|aws|azure|kube|docker|password-store) \.config/(gh|gcloud|rclone|op)
  \.env(\.(?!example$|sample$|template$|dist$)[^/]+)?$ \.envrc \.dev\.vars
  [._]netrc \.(npmrc|pypirc|pgpass|my\.cnf|git-credentials|vault-token|htpasswd) \.\w+_history
  id_(rsa|dsa|ecdsa|ed25519)(_\w+)? [^/]+\.(pem|key|p12|pfx|ppk|jks|keystore|kdbx|tfstate)$
  \.?(credentials|secrets?|client_secret[^/]*|service[-_]account[^/]*)\.(json|ya?ml|toml)`);

/** A file named HEAD can turn its folder into a git repository, whose config names commands. */
const RUNS_LATER = anyOf(String.raw`
  \.(bashrc|bash_\w+|profile|zshrc|zshenv|zprofile|zlogin|zlogout|xinitrc|xprofile|tmux\.conf)
  \.(gitconfig|gitmodules|envrc|vimrc|exrc|nvim\.lua|ssh) \.config/(autostart|systemd|fish|git)
  \.(husky|githooks|pre-commit-config\.ya?ml) \.?lefthook\.ya?ml \.github/(workflows|actions) \.gitlab-ci\.yml
  \.(vscode|idea|devcontainer) \.claude/(settings[^/]*|hooks) \.(cursor/)?mcp\.json \.pi/extensions
  \.(npmrc|yarnrc(\.yml)?|pnpmfile\.[cm]?js|cargo) node_modules site-packages \.?venv LaunchAgents
  HEAD$`);

/** In a home folder, these hold other programs' settings, logins and start-up files. */
const SETTINGS = /^(\.|(Library|AppData)$)/i;

/** Returns two tests of absolute paths. Brine's `own` folders are exempt: they have other rules. */
export function sensitivePaths(workingFolder: string, env: Env, own: () => string[]) {
  const cwd = realPath(workingFolder);
  const home = realPath(env.HOME ?? homedir());
  let ours: string[] | undefined;
  function isOurs(path: string): boolean {
    ours ??= own().map(realPath);
    return ours.some((folder) => isInside(folder, path));
  }
  const below = (path: string) => relative(cwd, path).replaceAll(sep, "/");

  /** Tests for these folders. One that holds the working folder is exempt: the owner chose it. */
  const within = (folders: string[]) => {
    const others = folders.filter((folder) => !isInside(folder, cwd));
    return (path: string) => others.some((folder) => isInside(folder, path)) && !isOurs(path);
  };

  // People keep their settings in a repository, and link to them from the home folder.
  const isLinked = within(hiddenLinksIn(home).flatMap(targetOf));

  function isSetting(path: string): boolean {
    const [top = ""] = isInside(home, path) ? relative(home, path).split(sep) : [];
    return (SETTINGS.test(top) && within([join(home, top)])(path)) || isLinked(path);
  }

  const onPath = (env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  const isProgram = within([PACKAGE_FOLDER, "/etc", "/usr", "/var/spool"]);

  return {
    holdsCredentials: (path: string) =>
      CREDENTIALS.test(path.replaceAll(sep, "/")) ||
      isSetting(path) ||
      within(["/etc", "/proc"])(path),
    runsLater: (path: string) =>
      RUNS_LATER.test(below(path)) ||
      isSetting(path) ||
      isProgram(path) ||
      onPath.flatMap(targetOf).includes(dirname(path)),
  };
}

/** Empty for a folder that cannot be read, such as the home of a service's account. */
function hiddenLinksIn(folder: string): string[] {
  try {
    const entries = readdirSync(folder, { withFileTypes: true });
    const links = entries.filter((entry) => entry.isSymbolicLink() && entry.name.startsWith("."));
    return links.map(({ name }) => join(folder, name));
  } catch {
    return [];
  }
}

/** Empty for a link that loops or cannot be read. */
function targetOf(path: string): string[] {
  try {
    return [realPath(path)];
  } catch {
    return [];
  }
}
