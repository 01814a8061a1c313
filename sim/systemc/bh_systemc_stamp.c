/* Says which sources the plug-in was built from. It is apart, since the bench is slow to compile.
 */
#include "bh_systemc_stamp.h"

const char bh_systemc_stamp[] = BH_SYSTEMC_STAMP;
