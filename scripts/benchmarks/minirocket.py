"""Print the seconds that MiniRocket takes to transform one of the windows pickled on stdin.

It runs in a Python of its own, because aeon is no dependency and pins numpy.
"""

import pickle
import sys
import time
from statistics import median

import numpy as np
from aeon.transformations.collection.convolution_based import MiniRocket

from scripts.studies.minirocket import control_states

series = np.array([control_states(events) for events in pickle.load(sys.stdin.buffer)])
rocket, times = MiniRocket(random_state=0).fit(series), []
for window in series:
    began = time.process_time()
    rocket.transform(window[None])
    times.append(time.process_time() - began)
print(median(times))
