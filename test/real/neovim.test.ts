import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { ADL, folderWith, ROOT } from "../support/adl.ts";
import { CREW, SKILL } from "../../packages/lsp/test/editor-crew.ts";
import { fromConda, withPath } from "./programs.ts";

const SESSION = `
vim.cmd.edit(arg[1])
local function codes(expected)
  local found
  vim.wait(20000, function()
    found = vim.diagnostic.get(0, { severity = { min = vim.diagnostic.severity.WARN } })
    return #found == expected
  end, 20)
  return vim.tbl_map(function(d) return { d.lnum + 1, d.code, vim.api.nvim_buf_get_text(0, d.lnum, d.col, d.end_lnum, d.end_col, {})[1] } end, found)
end
local opened = codes(1)
vim.api.nvim_buf_set_lines(0, -1, -1, false, { '    ALWAYS say é😀 and call pods_log(name="a", tial=1)' })
io.write(vim.json.encode({ opened = opened, edited = codes(2) }))
`;

test("Neovim, set up as the manual says, gets diagnostics on opening and on typing", () => {
  const nvim = join(fromConda("nvim", "nvim", "nvim=0.12.2"), "nvim");
  const [, setup] = /```lua\n([^]*?)```/.exec(readFileSync(join(ROOT, "docs/editor.md"), "utf8"));
  const home = folderWith({ "session.lua": setup + SESSION });
  symlinkSync(ADL, join(home, "adl"));
  const crew = folderWith({ ...CREW, [SKILL]: CREW[SKILL].replace("NEVER", "NEVR") });
  const env = { ...withPath(home, dirname(process.execPath)), XDG_STATE_HOME: home };
  const args = ["--headless", "--clean", "-n", "-l", join(home, "session.lua"), SKILL];
  const { opened, edited } = JSON.parse(execFileSync(nvim, args, { cwd: crew, env, encoding: "utf8" }));
  expect(opened).toEqual([[15, "misspelled-keyword", "NEVR"]]);
  expect(edited[1]).toEqual([16, expect.stringContaining("argument"), "tial"]);
});
