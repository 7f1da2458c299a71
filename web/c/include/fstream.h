/* The header of C++ before it had namespaces.
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 */
#include <fstream>
#include <iostream>

using namespace std;
