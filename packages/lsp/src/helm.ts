// The one place where the server starts a program. It does so only after the user has asked to render or to build.

import { CONFIG_FILE, folderOf } from "@adl/model";
import { redactSecrets } from "@adl/secrets";
import { HELM_INSTALL_PAGE, HelmError, renderWithHelm, Workspace, type UsageError } from "@adl/workspace";

/** Reads the saved files. `signal` ends a Helm that is still running. */
export function savedWorkspace(cwd: string, signal: AbortSignal): Workspace {
  return new Workspace({
    cwd,
    renderChart: (chart, options) => renderWithHelm(chart, { ...options, signal }, folderOf(cwd)),
  });
}

/** The command's advice names flags, which an editor cannot pass. */
export function explainInEditor(error: UsageError): string {
  if (!(error instanceof HelmError)) return redactSecrets(error.message);
  return error.output === undefined
    ? `Helm is not on the PATH. Install it (${HELM_INSTALL_PAGE}), and restart the editor.`
    : `Helm cannot render this chart. Fix it, or name the values files that it needs under helm.values in ${CONFIG_FILE}.\n\n${redactSecrets(error.output)}`;
}
