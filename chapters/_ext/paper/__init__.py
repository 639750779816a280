"""The book on paper: a PDF, set by Typst from the pages and their cells' outputs."""
