"""What the plain and the full-screen front end share. Nothing here prints or imports Textual."""
