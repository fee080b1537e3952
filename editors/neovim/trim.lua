vim.filetype.add({ extension = { trim = "trim" } })
vim.api.nvim_create_autocmd("FileType", {
  pattern = "trim",
  callback = function()
    vim.bo.commentstring = "# %s"
    vim.lsp.start({ name = "masc-dsl", cmd = { "masc-dsl", "lsp" }, root_dir = vim.fn.getcwd() })
  end,
})
