#include "sequence/state.h"

const gasi_module GASI_SEQUENCE_MODULE = {0};
