"""Purchase chances from sales, and the yearly case."""
