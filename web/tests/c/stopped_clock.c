/* Takes the place of glutGet in the viewer, which asks only for the time. */
int stopped_clock(unsigned what) { return 0; }
