"""Signs users in by OpenID Connect."""
