-- Runs the manual's set-up in a real Neovim, on a page of each format: nvim --clean --headless -l test/platforms/neovim.lua
local manual = table.concat(vim.fn.readfile("docs/editor.md"), "\n")
assert(loadstring(assert(manual:match("```lua\n(.-)```"))))()
vim.lsp.config("sayonce", { cmd = { "node", vim.fn.getcwd() .. "/dist/cli.js", "lsp", "--stdio" } })
vim.cmd("filetype on")

local root = vim.fn.tempname()
vim.fn.mkdir(root)
vim.env.SAYONCE_CACHE_DIR = vim.fn.tempname()
vim.fn.writefile({ "{}" }, root .. "/.sayonce.json")
local names = { "a.md", "b.mdx", "c.rst", "d.adoc", "e.txt" }
for _, name in ipairs(names) do
  vim.fn.writefile({ "Restart the agent after you edit its settings file." }, root .. "/" .. name)
end

for _, name in ipairs(names) do
  vim.cmd.edit(root .. "/" .. name)
  local marked = vim.wait(60000, function()
    return #vim.diagnostic.get(0) > 0
  end)
  assert(marked, name .. " has no mark")
end
print("  ✔ Neovim marks a copy in each format\n")
