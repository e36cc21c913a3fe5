"""The running fight: its state, orders, rulings, events and automatic play."""
