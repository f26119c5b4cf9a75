// Every section of config.user.yaml. Each belongs to the part that reads it.
import * as z from "zod";
import { coreSettings } from "../core/config.ts";
import { permissionSettings } from "../features/permissions/index.ts";
import { sandboxSettings } from "../features/sandbox/index.ts";
import { webSettings } from "../features/web/index.ts";

export const settings = z.object({
  ...coreSettings,
  ...permissionSettings,
  ...sandboxSettings,
  ...webSettings,
});
