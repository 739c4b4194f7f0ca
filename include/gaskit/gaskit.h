/* gaskit: a gameplay ability system for any engine. This includes the whole runtime. */
#ifndef GASKIT_H
#define GASKIT_H

#include "base.h"
#include "query.h"
#include "tags.h"

#endif
