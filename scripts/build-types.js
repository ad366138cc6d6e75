// Makes the type declarations of the package's API. Only a package needs them, so `npm run build` leaves them out.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { generateDtsBundle } from "dts-bundle-generator";
import { dist, root } from "./bundle.js";

const entry = {
  filePath: join(root, "packages/api/src/index.ts"),
  output: { noBanner: true, exportReferencedTypes: true },
};
const [declarations] = generateDtsBundle([entry], {
  preferredConfigPath: join(root, "packages/api/tsconfig.types.json"),
});
writeFileSync(join(dist, "api.d.cts"), declarations);
