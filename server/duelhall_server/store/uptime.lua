-- Add the time since any server last called this to the service's uptime, and return that, in milliseconds.
-- A gap that is longer than the caller allows means that no server was running, and is not added.
local key = KEYS[1]
local longest_gap, is_needed, lifetime = unpack(ARGV)

-- A deployment with no clock of days has no such key, and writes nothing here.
if is_needed ~= "1" and redis.call("EXISTS", key) == 0 then
  return 0
end
local time = redis.call("TIME")
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local total = tonumber(redis.call("HGET", key, "total")) or 0
local gap = now - (tonumber(redis.call("HGET", key, "time")) or now)
if gap > 0 and gap <= tonumber(longest_gap) then
  total = total + gap
end
redis.call("HSET", key, "total", string.format("%d", total), "time", string.format("%d", now))
if is_needed == "1" and lifetime ~= "" then
  redis.call("EXPIRE", key, lifetime)
end
return total
