"""Who may do what, and when. The room checks commands by this table, and makes its offers from the same one."""
