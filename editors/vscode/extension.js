const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const command = workspace.getConfiguration("masc-dsl").get("command");
  const documentSelector = [{ scheme: "file", language: "trim" }];
  client = new LanguageClient("masc-dsl", { command, args: ["lsp"] }, { documentSelector });
  return client.start();
};

exports.deactivate = () => client?.stop();
