"""Every change to stored data.

A `key` argument is the request's idempotency key: a second call with the same key changes nothing.
"""
