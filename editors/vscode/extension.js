// Starts `regimento lsp` for .rules files, and again whenever its setting changes.
const os = require("node:os");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const SETTING = "regimento.path";
const IN_PORTUGUESE = vscode.env.language.startsWith("pt");
const NOT_STARTED = IN_PORTUGUESE
  ? "O Regimento não abriu, então há só cores. Informe onde está o start.py ou o comando regimento."
  : "Regimento did not start, so there are only colours. Say where start.py or the regimento command is.";
const OPEN_SETTING = IN_PORTUGUESE ? "Abrir a configuração" : "Open the setting";

let client;

function server() {
  // Windows' "Copy as path" puts quotes around it.
  const path = vscode.workspace.getConfiguration().get(SETTING).trim().replace(/^"|"$/g, "");
  const python = process.platform === "win32" ? "py" : "python3";
  const [command, ...args] = path.endsWith(".py") ? [python, path] : [path || "regimento"];
  return {
    command,
    args: [...args, "lsp", ...(IN_PORTUGUESE ? ["--lang", "pt"] : [])],
    // Windows looks for a command in the current folder first, and that may be a stranger's.
    options: { cwd: os.homedir() },
  };
}

async function start(outputChannel) {
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "rules" }));
  client = new LanguageClient("regimento", "Regimento", server(), { documentSelector, outputChannel });
  try {
    await client.start();
  } catch {
    if (await vscode.window.showErrorMessage(NOT_STARTED, OPEN_SETTING)) {
      await vscode.commands.executeCommand("workbench.action.openSettings", SETTING);
    }
  }
}

async function deactivate() {
  if (client?.isRunning()) await client.stop();
}

function activate(context) {
  const output = vscode.window.createOutputChannel("Regimento", { log: true });
  const watching = vscode.workspace.onDidChangeConfiguration(async (change) => {
    if (change.affectsConfiguration(SETTING)) {
      await deactivate();
      await start(output);
    }
  });
  context.subscriptions.push(output, watching);
  start(output);
}

module.exports = { activate, deactivate };
