-- Renew one process's lease on who it has in the room, and return the room's revision
-- followed by every lease that is still good.
-- A lease runs out by itself, so the players of a process that died do not stay present.
local key = KEYS[1]
local publish, channel, process, changed, occupancy, lease = unpack(ARGV)
local now = tonumber(redis.call("TIME")[1])

local present, lapsed, before = {redis.call("HGET", KEYS[2], "revision") or ""}, {}, ""
local leases = redis.call("HGETALL", key)
for index = 1, #leases, 2 do
  local expires, theirs = string.match(leases[index + 1], "^(%d+) (%d+ %d+ %d+)$")
  local is_good = expires and tonumber(expires) > now
  if leases[index] == process then
    before = is_good and theirs or ""
  elseif is_good then
    table.insert(present, theirs)
  else
    table.insert(lapsed, leases[index])
  end
end

-- Fields are deleted last, because while a cluster moves a slot, a script may not use a key that it has emptied.
if occupancy == "" then
  table.insert(lapsed, process)
else
  table.insert(present, occupancy)
  redis.call("HSET", key, process, string.format("%d %s", now + lease, occupancy))
  redis.call("EXPIRE", key, lease)
end
if #lapsed > 0 then
  redis.call("HDEL", key, unpack(lapsed))
end
if occupancy ~= before then
  redis.call(publish, channel, process .. changed)
end
return present
