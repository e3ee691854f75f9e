"""The pages on which compliance changes the policies. Each pane of the editor that tries a draft has a module."""
