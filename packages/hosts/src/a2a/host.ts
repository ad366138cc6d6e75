// A2A is the protocol by which agents find and call each other. It only describes a crew, so it has nothing to read.

import type { Host } from "@adl/model";
import { a2aTarget } from "./target.ts";

export const a2a: Host = { name: "a2a", title: "A2A", targets: [a2aTarget] };
