// What the flags for one run add to the config.

import { resolvePath } from "../lib/paths.ts";

/** `given` with the settings that flags replace. Undefined if there is nothing in it. */
export function configWithFlags(
  given: object | undefined,
  options: { sessionDir?: string; useTheme?: string; typedIn: string },
): object | undefined {
  const { sessionDir, useTheme, typedIn } = options;
  if (!sessionDir && !useTheme) return given;
  const theme = useTheme?.endsWith(".json") ? resolvePath(typedIn, useTheme) : useTheme;
  return {
    ...given,
    ...(sessionDir && { history_path: resolvePath(typedIn, sessionDir) }),
    ...(theme && { theme }),
  };
}
