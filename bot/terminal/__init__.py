"""`basecase check` and `basecase trace`: the same work as in Discord, with no Discord."""
