//! Text, Markdown, JSON and HTML reports of kingrace games.
