"""Numbers, equations and explanations as text, for every interface."""
