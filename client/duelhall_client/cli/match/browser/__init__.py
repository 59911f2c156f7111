"""`--browser`: this installation's page on loopback, with its socket relayed to one match's server."""
