"""Jobs for workers, which must be able to import them."""

import os


def process_id(_):
    return os.getpid()


def dies_in_a_worker(parent):
    return parent if os.getpid() == parent else os._exit(1)
