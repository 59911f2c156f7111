"""The Textual application, and how it deals with a terminal: keys, colours, job control and the clipboard."""
