import { defineFeature } from "../../base/definition.ts";

export default defineFeature({});
