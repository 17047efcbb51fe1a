#include "core/layout/Layout.h"
