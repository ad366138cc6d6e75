// The one finder of credentials, for checks, builds, comparisons and requests. A scan for keywords says where to look;
// there it tries the shapes of known tokens (patterns.ts), and literals beside a name that says secret (assignments.ts).
export { saysSecret } from "./assignments.ts";
export { findSecretsInFile, redactFile, secretHider } from "./redact-file.ts";
export { isRandom } from "./values.ts";
export { findSecrets, redactSecrets, undeclaredSecrets, type Secret } from "./secrets.ts";
