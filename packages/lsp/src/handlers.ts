import { formatFile } from "@adl/checker";
import { REGISTRY, STARTER_FOLDERS, starterNameProblem, starterText } from "@adl/hosts";
import { CHART_FILE, childOf } from "@adl/workspace";
import {
  CodeActionKind,
  type CancellationToken,
  type Connection,
  type InitializeParams,
  type ServerCapabilities,
  type TextDocumentIdentifier,
  type TextDocumentPositionParams,
  type WorkspaceEdit,
} from "vscode-languageserver/node";
import { completion } from "./completion/index.ts";
import { documentOf, type Document } from "./document.ts";
import { APPLY_EDIT, codeActions, FIX_ALL } from "./features/code-actions.ts";
import { codeLenses, renameLenses, resolveLens, type LensData } from "./features/code-lens.ts";
import { crewRows } from "./features/crew-rows.ts";
import { crewChoicesIn } from "./features/crews.ts";
import { foldingRanges } from "./features/folding.ts";
import { hover } from "./features/hover.ts";
import { definition, references } from "./features/navigation.ts";
import { previewAt } from "./features/preview.ts";
import { placeOf, projectAround, projectsFor } from "./features/projects.ts";
import { renderAround } from "./features/render.ts";
import { Renames } from "./features/rename.ts";
import { dismiss, DISMISS, reviewWithClient } from "./features/review.ts";
import { LEGEND, semanticTokens } from "./features/semantic-tokens.ts";
import { signatureHelp } from "./features/signature.ts";
import { flatten, outline, workspaceSymbols } from "./features/symbols.ts";
import { asPlainText } from "./markup.ts";
import { offsetOf, pathOf, spanOf, toTextEdit, uriOf } from "./positions.ts";
import type { InitializationOptions, OwnCompletionParams, PreviewParams, Requests } from "./protocol.ts";
import { REFACTOR_KINDS, refactorActions, refactorStep } from "./refactor/index.ts";
import type { Session } from "./session.ts";

/** Connects each request to its feature, and says which there are. A file that is not ours gets null from all. */
export function handleRequests(connection: Connection, session: Session, client: InitializeParams): ServerCapabilities {
  const { workspace, style } = session;
  const { support } = style;
  const { symbolTree: takesTree } = support;
  const {
    previewCommand = "",
    renameCommand,
    explainCommand,
    buildCommand,
    refactorCommand,
    suggestCommand,
  } = (client.initializationOptions ?? {}) as InitializationOptions;

  const find = async (uri: string): Promise<Document | undefined> => {
    await session.settle();
    const path = pathOf(uri) ?? "";
    while (workspace.isLoading && !session.isOpen(path) && !workspace.homeOf(path)) workspace.loadNext();
    const home = workspace.homeOf(path);
    return home && documentOf(home, path, session.renders.of(home));
  };
  const inDocument =
    <Params extends { textDocument: TextDocumentIdentifier }, Result>(
      answer: (document: Document, params: Params) => Result | Promise<Result>,
    ) =>
    async (params: Params): Promise<Result | null> => {
      const document = await find(params.textDocument.uri);
      return document ? answer(document, params) : null;
    };
  const atCursor = <Params extends TextDocumentPositionParams, Result>(
    answer: (document: Document, offset: number, params: Params) => Result | Promise<Result>,
  ): ((params: Params) => Promise<Result | null>) =>
    inDocument((document, params: Params) => answer(document, offsetOf(document.file, params.position), params));
  const onOwn = <Method extends keyof Requests>(
    method: Method,
    answer: (
      params: Requests[Method]["params"],
      token: CancellationToken,
    ) => Requests[Method]["result"] | Promise<Requests[Method]["result"]>,
  ): void => void connection.onRequest(method, answer as (params: unknown, token: CancellationToken) => unknown);

  connection.onCompletion(
    atCursor((document, offset, params: OwnCompletionParams) => {
      const isAskedFor = params.isAskedFor ?? (params.context?.triggerCharacter ? false : undefined);
      return completion(document, offset, { support, suggestCommand, isAskedFor });
    }),
  );
  connection.onHover(
    atCursor((document, offset) => {
      const help = hover(document, offset);
      return help && !support.markdownInHover ? { ...help, contents: asPlainText(help.contents) } : help;
    }),
  );
  connection.onSignatureHelp(atCursor(signatureHelp));
  connection.onDefinition(atCursor(definition));
  connection.onReferences(
    atCursor((document, offset, { context }) => references(document, offset, context.includeDeclaration)),
  );
  const renames = new Renames(connection, support);
  connection.onPrepareRename(atCursor(renames.prepare));
  connection.onRenameRequest(atCursor((document, offset, { newName }) => renames.rename(document, offset, newName)));
  connection.workspace.onWillRenameFiles(async ({ files }) => {
    await session.settle(true);
    return renames.beforeMoves(workspace.loaded, files);
  });
  connection.onDocumentSymbol(
    inDocument((document) => (takesTree ? outline(document) : flatten(document.file.path, outline(document))) as never),
  );
  connection.onWorkspaceSymbol(async ({ query }) => {
    await session.settle(true);
    return workspaceSymbols(workspace.loaded, query);
  });
  connection.onFoldingRanges(inDocument(foldingRanges));
  connection.languages.semanticTokens.on(async (params) => await inDocument(semanticTokens)(params));
  connection.onDocumentFormatting(
    inDocument(({ file, summary }) => formatFile(summary).map((edit) => toTextEdit(file, edit))),
  );
  connection.onCodeAction(
    inDocument((document, params) => {
      const { range, context } = params;
      const findings = workspace.diagnosticsOf(document.file.path);
      const actions = codeActions(document, {
        span: spanOf(document.file, range),
        context,
        findings,
        style,
        explainCommand,
        buildCommand,
      });
      actions.push(...refactorActions(document, params, support, refactorCommand));
      if (support.codeActionLiterals) return actions;
      return actions.map(({ title, edit, command }) => command ?? { title, command: APPLY_EDIT, arguments: [edit] });
    }),
  );
  connection.onExecuteCommand(async ({ command, arguments: given = [] }) => {
    if (command === APPLY_EDIT) await connection.workspace.applyEdit(given[0] as WorkspaceEdit);
    if (command === DISMISS) dismiss(session, given);
  });
  connection.onCodeLens(
    inDocument((document) => [
      ...codeLenses(document, previewCommand),
      ...(renameCommand === undefined ? [] : renameLenses(document, renameCommand)),
    ]),
  );
  connection.onCodeLensResolve(async (lens) => {
    const document = await find((lens.data as LensData).uri);
    return document ? resolveLens(document, lens, previewCommand) : lens;
  });

  onOwn(
    "adl/preview",
    atCursor((document, offset, { catalog }: PreviewParams) => previewAt(document, offset, catalog === true)),
  );
  onOwn(
    "adl/status",
    inDocument(({ loaded, project }) => ({
      root: uriOf(loaded.root),
      files: [...project.paths()].filter((path) => project.checks(path)).length,
      tools: project.environment.catalogue.names.length,
    })),
  );
  onOwn("adl/render", ({ textDocument }, token) => renderAround(session, pathOf(textDocument.uri) ?? "", token));
  onOwn("adl/review", (params, token) => reviewWithClient(connection, session, params, token));
  onOwn("adl/projects", async ({ around }) => {
    await session.settle(true);
    return projectsFor(workspace, around === undefined ? undefined : pathOf(around));
  });
  onOwn("adl/crewRows", async ({ parent }) => {
    await session.settle(true);
    const { loaded: all } = workspace;
    return crewRows(
      all.map((loaded) => ({ loaded, rendering: session.renders.of(loaded), place: placeOf(loaded, all) })),
      parent,
    );
  });
  onOwn("adl/targets", ({ root }) => ({
    all: [...REGISTRY.targets.keys()],
    configured: Object.keys(projectAround(workspace, pathOf(root) ?? "")?.settings.config.targets ?? {}),
    isChart: workspace.fileSystem.stat(childOf(pathOf(root) ?? "", CHART_FILE)) !== undefined,
  }));
  onOwn("adl/checkBuild", (params, token) =>
    session.buildProblems.find({ ...params, root: pathOf(params.root) ?? "" }, token),
  );
  onOwn(
    "adl/refactor",
    inDocument((document, params: Requests["adl/refactor"]["params"]) => {
      const step = refactorStep(document, params);
      if (step && "edit" in step) renames.expect(step.edit);
      return step;
    }),
  );
  onOwn("adl/crewNames", ({ root }) => {
    const loaded = projectAround(workspace, pathOf(root) ?? "");
    const project = loaded && (session.renders.of(loaded)?.output ?? loaded.project);
    return project ? crewChoicesIn(project) : null;
  });
  onOwn("adl/newSkill", ({ name, crew }) => {
    const problem = starterNameProblem(name);
    return problem === undefined
      ? { path: `${STARTER_FOLDERS.skill}/${name}.adl`, text: starterText("skill", name, crew) }
      : { problem };
  });

  return {
    completionProvider: { triggerCharacters: ["(", '"', "{", "/"] },
    hoverProvider: true,
    signatureHelpProvider: { triggerCharacters: ["(", ","], retriggerCharacters: ["="] },
    definitionProvider: true,
    referencesProvider: true,
    renameProvider: support.prepareRename ? { prepareProvider: true } : true,
    documentSymbolProvider: { label: "ADL" },
    workspaceSymbolProvider: true,
    foldingRangeProvider: true,
    documentFormattingProvider: true,
    codeActionProvider: support.codeActionLiterals
      ? { codeActionKinds: [CodeActionKind.QuickFix, FIX_ALL, ...REFACTOR_KINDS] }
      : true,
    executeCommandProvider: { commands: support.codeActionLiterals ? [DISMISS] : [DISMISS, APPLY_EDIT] },
    codeLensProvider: { resolveProvider: true },
    semanticTokensProvider: { documentSelector: [{ language: "adl" }], legend: LEGEND, full: true },
  };
}
