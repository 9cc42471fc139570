-- Repeated push-back: move, then push until it is clear.
-- It settles in corners, but a fast mover still passes
-- through a thin wall. collide-and-slide.lua mends that.

function step(mover, wanted)
  mover:move(wanted)

  for _ = 1, mover:settings().max_iterations do
    local hits = mover:overlaps("triangles")
    if #hits == 0 then return end

    -- Leave the deepest overlap. It may cure the others.
    local worst = hits[1]
    for _, hit in ipairs(hits) do
      if hit.depth > worst.depth then worst = hit end
    end
    mover:push(worst.normal * worst.depth, worst)
  end

  if #mover:overlaps() > 0 then mover:give_up() end
end
