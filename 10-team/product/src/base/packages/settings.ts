// The `packages` section of the config.

import * as z from "zod";
import { NEEDS_RESTART } from "../../lib/settings.ts";

export const packageSettings = { packages: z.array(z.string()).default([]).meta(NEEDS_RESTART) };
