-- Read a room without its log, its chat or who holds its seats. It answers as read.lua does.
local room_key, log_key = KEYS[1], KEYS[2]

if redis.call("EXISTS", room_key) == 0 then
  return {}
end
local fields = {}
for _, name in ipairs({"revision", "room", "head", "time"}) do
  local value = redis.call("HGET", room_key, name)
  if value then
    table.insert(fields, name)
    table.insert(fields, value)
  end
end
local time = redis.call("TIME")
return {time[1] * 1000 + math.floor(time[2] / 1000), fields, redis.call("LLEN", log_key), {}}
