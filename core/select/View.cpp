#include "core/select/View.h"
