"""The dashboard and the chat: which questions an advisor is shown, in what order and in what words."""
