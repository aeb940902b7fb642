-- Gives 1 if the log has this entry at this position. WAIT counts only its own connection's writes,
-- so this then makes one that changes nothing: a replica that has it has the entry too.
local log = KEYS[1]
local position, id = unpack(ARGV)

if string.sub(redis.call('LINDEX', log, position) or '', 1, 16) ~= id then
  return 0
end
local life = redis.call('PTTL', log)
if life > 0 then
  redis.call('PEXPIRE', log, life)
end
return 1
