// Says whose each file in the memories folder is, and what kind of memory it holds.
import { relative, sep } from "node:path";
import { personOf as accountOf } from "../../../base/roles/directory.ts";
import { AXIOMS, LEARNED } from "../learned.ts";
import { isMemoryPath, pathsIn } from "../paths.ts";
import { NOT_NOTES, OWNER, personOf, type Scope, type Scopes } from "../scope.ts";
import type { MemoryApp } from "../settings.ts";
import type { FilePlace, MemoryFile, ScopeFiles, Whose } from "../shapes.ts";

const AGENT = /^agents\/([^/]+)\/(.+)/is;
const PROFILE = /^users\/([^/]+)\.md$/is;
const OTHERS = /^(people|groups)\/([^/]+)\/(.+)/is;
const TITLES = { profile: "Profile", axioms: "Axioms", learned: "Learned" };
const KINDS: MemoryFile["kind"][] = ["profile", "axioms", "learned", "notes"];

export interface Place {
  file: FilePlace;
  /** Undefined for a file that is in no scope. */
  scope?: Scope;
}

export type Places = ReturnType<typeof memoryPlaces>;

/** It reads people's names once, so make one for each request. */
export function memoryPlaces({ folders, agents, people, config }: MemoryApp, scopes: Scopes) {
  const root = folders.memories_path;
  const identities = new Map(
    people.everyone().map((id) => [personOf({ ...accountOf(id), role: "user" }), id]),
  );
  const known = new Map<string, Whose>();

  /** A name that a person chose for themselves proves nothing, so it comes with their id. */
  function nameOf(who: string): string {
    if (who === OWNER) return "you";
    if (who === "groups/main") return "all groups";
    const [kind, folder = ""] = who.split("/");
    if (kind === "groups") return `the group ${folder}`;
    const identity = identities.get(who);
    const name = identity && (people.givenName(identity) ?? people.ownName(identity));
    return name ? `${name} (${identity})` : (identity ?? folder);
  }

  function agentName(id: string): string {
    try {
      return agents.load(id).name;
    } catch {
      // An agent's memory outlasts the agent.
      return id;
    }
  }

  function whoseIs({ agent, who, folder }: Scope): Whose {
    const whose = known.get(folder) ?? { agent: agentName(agent), name: nameOf(who) };
    known.set(folder, whose);
    return whose;
  }

  function locate(
    path: string,
  ): { scope: Scope; kind: MemoryFile["kind"]; inner: string } | undefined {
    const top = scopes.topAgent();
    const [, named, rest = path] = AGENT.exec(path) ?? [];
    // That agent's memory is the top folder, and not this one.
    if (named?.toLowerCase() === top) return undefined;
    const agent = named ?? top;

    const [, person] = PROFILE.exec(rest) ?? [];
    if (person) {
      const scope = scopes.named(agent, person === OWNER ? OWNER : `people/${person}`);
      return { scope, kind: "profile", inner: rest };
    }
    const [, folder, id, inner = rest] = OTHERS.exec(rest) ?? [];
    if (!folder && NOT_NOTES.includes(rest.split("/")[0]?.toLowerCase() ?? "")) return undefined;
    const scope = scopes.named(agent, folder ? `${folder.toLowerCase()}/${id}` : OWNER);
    if (inner.toLowerCase() === AXIOMS) return { scope, kind: "axioms", inner };
    return { scope, kind: inner.toLowerCase() === LEARNED ? "learned" : "notes", inner };
  }

  function placeOf(path: string): Place {
    const found = locate(path);
    if (!found) return { file: { path, kind: "unused", title: path, whose: null } };
    const { scope, kind, inner } = found;
    const title = kind === "notes" || kind === "unused" ? inner.slice(0, -3) : TITLES[kind];
    return { scope, file: { path, kind, title, whose: whoseIs(scope) } };
  }

  const all = () =>
    pathsIn(root)
      .filter((path) => isMemoryPath(root, path))
      .map(placeOf);

  /** The default agent's memory of the owner comes first, and is listed even when it is empty. */
  function byScope(): ScopeFiles[] {
    const first = scopes.named(config.default_agent, OWNER);
    const groups = new Map<string | null, ScopeFiles>();
    function groupOf(scope?: Scope): ScopeFiles {
      const folder = scope ? prefixOf(scope) : null;
      const group = groups.get(folder) ?? {
        whose: scope ? whoseIs(scope) : null,
        folder,
        files: [],
      };
      groups.set(folder, group);
      return group;
    }
    groupOf(first);
    for (const { scope, file } of all().sort((a, b) => rankOf(a) - rankOf(b))) {
      const { path, kind, title } = file;
      groupOf(scope).files.push({ path, kind, title });
    }
    return [...groups.values()];
  }

  function prefixOf({ folder }: Scope): string {
    const path = relative(root, folder).replaceAll(sep, "/");
    return path && `${path}/`;
  }

  return { placeOf, all, byScope, prefixOf };
}

/** The owner's files come first, then other people's, then groups'; and each scope's by their kind. */
function rankOf({ scope, file }: Place): number {
  if (!scope) return Number.MAX_SAFE_INTEGER;
  const audience = ["owner", "people", "groups"].findIndex((each) => scope.who.startsWith(each));
  return audience * KINDS.length + KINDS.indexOf(file.kind);
}
