"""An amendment, from its draft and its impact to its ballot."""
