/* Each file defines these, and only one gives a value. */
int presses;
int start_value;
