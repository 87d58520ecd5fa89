"""Discord's Markdown as a file for elsewhere: the exported log and the book, each in HTML, Markdown or BBCode."""
