// The settings that command-line flags override for one run.

import { resolvePath } from "../lib/paths.ts";

/** `given` plus the flags' settings. Undefined if there are none of either. */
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
