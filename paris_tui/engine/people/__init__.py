"""The people: their camps, simulated users, and newcomers who play as themselves."""
