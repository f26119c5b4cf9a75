// What other agents call our tools and their fields. A model uses the names that it was trained on.

import type { Tool } from "../../../src/core/tool.ts";

/** For the base's tools. Any other tool can list its own `otherNames`. */
const TOOLS = new Map([
  ["read", "read_file file_read view_file open_file"],
  ["write", "write_file file_write create_file write_to_file"],
  ["edit", "edit_file file_edit str_replace search_replace replace"],
  ["bash", "shell exec terminal run_command execute_command run_shell_command execute_bash"],
  ["glob", "find find_files file_search"],
  ["grep", "grep_search search_file_content"],
  ["ls", "list_dir list_directory list_files"],
  ["load_skill", "skill use_skill"],
]);

/** Names in one group mean the same, whichever of them a tool takes. */
const FIELDS = [
  "path file_path file filename target_file absolute_path dir dir_path directory folder",
  "old_text old_string old_str",
  "new_text new_string new_str",
  "content contents file_text text",
  "command cmd",
  "background run_in_background is_background",
  "pattern regex glob_pattern",
  "include glob file_pattern",
  "query q search_query",
  "url uri link",
  "name skill skill_name",
  "id task_id job_id",
  "type msg_type",
  "max_results num_results top_k",
].map((group) => group.split(" ").map(spelling));

/** `filePath`, `file_path` and `File-Path` are one name. */
export function spelling(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}

/** The one tool among `offered` that a name stands for, if there is exactly one. */
export function toolMeant(called: string, offered: Tool[]): Tool | undefined {
  const exact = offered.find(({ name }) => name === called);
  if (exact) return exact;
  // Some servers leave in the namespace or a token of the model's chat template.
  const bare = called
    .replace(/(<\||__)channel(\|>|__).*/, "")
    .replace(/^(?:functions|default_api)[._](.+?)(?::\d+)?$/, "$1");
  const wanted = spelling(bare);
  const same = offered.filter(({ name }) => spelling(name) === wanted);
  if (same.length > 0) return theOnly(same);

  const aliasesOf = ({ name, otherNames }: Tool) => [
    ...(otherNames ?? TOOLS.get(name)?.split(" ") ?? []),
    // A tool that a server provides is named `kind__server__tool`.
    name.replace(/^[^_]+__.+?__/, ""),
  ];
  return theOnly(offered.filter((tool) => aliasesOf(tool).map(spelling).includes(wanted)));
}

/** The one field among `fields` that is another word for `given`, if there is exactly one. */
export function fieldMeant(given: string, fields: string[]): string | undefined {
  const group = FIELDS.find((names) => names.includes(spelling(given)));
  return theOnly(fields.filter((field) => group?.includes(spelling(field))));
}

export function theOnly<Item>(items: Item[]): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}
