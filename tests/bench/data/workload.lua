-- Calls, tables, strings, closures and the collector, in about equal parts.
local scale = tonumber(arg and arg[1]) or 1

local function ackermann(m, n)
  if m == 0 then return n + 1 end
  if n == 0 then return ackermann(m - 1, 1) end
  return ackermann(m - 1, ackermann(m, n - 1))
end

local function tree(depth)
  return depth == 0 and {} or {tree(depth - 1), tree(depth - 1)}
end

local function words(count)
  local list, state = {}, 7
  for i = 1, count do
    state = state * 48271 % 2147483647
    list[i] = string.format("%x-%d", state, i % 97)
  end
  return list
end

local total = 0
for _ = 1, 40 * scale do
  total = total + ackermann(2, 300) + #tree(13)
  local list = words(6000)
  table.sort(list, function(a, b) return a > b end)
  local tally = setmetatable({}, {__index = function() return 0 end})
  for key in table.concat(list, " "):gmatch("%-(%d+)") do tally[key] = tally[key] + 1 end
  local next_square = coroutine.wrap(function() for i = 1, 5000 do coroutine.yield(i * i) end end)
  for _ = 1, 5000 do total = total + next_square() % 3 end
  total = total + tally["5"] + (pcall(error, "expected") and 1 or 0)
end
print(total)
