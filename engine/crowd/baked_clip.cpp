#include "engine/crowd/baked_clip.h"

#include <cmath>
#include <limits>

namespace rigscope {

class BakedClip::Baker {
public:
    Baker(const Skeleton& skeleton, const Clip& clip, const TrackPlan& plan, const PaletteLayout& layout,
          std::size_t mostBytes)
        : skeleton_(skeleton), clip_(clip), plan_(plan), layout_(layout), mostBytes_(mostBytes),
          truePalette_(layout.texels()), bakedPalette_(layout.texels()) {
        baked.quadsPerSegment_ = 2 * plan.tracks.size();
    }

    /// Adds as many segments as the time from `start` up to `end` needs. False if no number of them will do.
    bool add(float start, float end, int halvings = 0) {
        constexpr int mostHalvings = 14;
        // The end itself may lie beyond a step.
        const float last = std::max(std::nextafter(end, start), start);
        const Row first = rowAt(start);
        Row slope = rowAt(last);
        for (int track = 0; track < std::ssize(slope); ++track) {
            if (track < plan_.rotationCount && glm::dot(first[track], slope[track]) < 0) slope[track] *= -1;
            slope[track] = last > start ? (slope[track] - first[track]) / (last - start) : glm::vec4(0);
        }

        // A straight line strays most from a slerp at about a fifth from either end, and from a bow in the middle.
        const auto fitsAt = [&](double share) { return fits(first, slope, start, share * (last - start)); };
        if (!std::ranges::all_of(std::array{0.21, 0.5, 0.79}, fitsAt)) {
            const float middle = start + (end - start) / 2;
            return halvings < mostHalvings && middle > start && middle < end && add(start, middle, halvings + 1) &&
                   add(middle, end, halvings + 1);
        }
        baked.starts_.push_back(start);
        for (std::size_t track = 0; track < first.size(); ++track)
            baked.quads_.insert(baked.quads_.end(), {first[track], slope[track]});
        return baked.bytes() <= mostBytes_;
    }

    BakedClip baked;

private:
    using Row = std::vector<glm::vec4>;

    Row rowAt(double time) {
        sampleClip(skeleton_, &clip_, time, pose_.local);
        Row row(plan_.tracks.size());
        plan_.pack(pose_.local, row);
        return row;
    }

    void writePalette(const Row& row, Row& palette) {
        plan_.unpack(row, pose_.local);
        pose_.model.resize(skeleton_.size());
        computeModelSpace(skeleton_, pose_.local.transforms, pose_.model);
        layout_.write(pose_, palette);
    }

    bool looksAlike(const Row& exact, const Row& straight) {
        writePalette(exact, truePalette_);
        baked.bounds_.add(layout_.bounds(truePalette_));
        writePalette(straight, bakedPalette_);
        return layout_.errorBound(truePalette_, bakedPalette_) <= tolerance;
    }

    /// A small scale hides the errors under it only until a crossfade brings a larger one. False if none is small.
    bool enlarge(Row& exact, Row& straight) const {
        bool enlarged = false;
        for (std::size_t track = 0; track < exact.size(); ++track) {
            if (plan_.tracks[track].property != Property::scale) continue;
            const glm::vec4 largest(plan_.largestScales[plan_.tracks[track].node], 0);
            if (!glm::any(glm::lessThan(glm::abs(exact[track]), 0.5F * largest))) continue;
            straight[track] += largest - exact[track];
            exact[track] = largest;
            enlarged = true;
        }
        return enlarged;
    }

    bool fits(const Row& first, const Row& slope, float start, double seconds) {
        Row exact = rowAt(start + seconds);
        Row straight(exact.size());
        for (int track = 0; track < std::ssize(exact); ++track) {
            straight[track] = first[track] + static_cast<float>(seconds) * slope[track];
            if (track >= plan_.rotationCount) continue;
            const glm::vec4 unit = glm::normalize(straight[track]);
            if (std::min(glm::distance(unit, exact[track]), glm::distance(unit, -exact[track])) > quaternionTolerance)
                return false;
        }
        return looksAlike(exact, straight) && (!enlarge(exact, straight) || looksAlike(exact, straight));
    }

    const Skeleton& skeleton_;
    const Clip& clip_;
    const TrackPlan& plan_;
    const PaletteLayout& layout_;
    std::size_t mostBytes_;
    Pose pose_;
    Row truePalette_;
    Row bakedPalette_;
};

std::optional<BakedClip> BakedClip::bake(const Skeleton& skeleton, const Clip& clip, const TrackPlan& plan,
                                         const PaletteLayout& layout, std::size_t mostBytes) {
    const auto end = static_cast<float>(clip.duration());
    std::vector<float> cuts = {0, end};
    for (const Channel& channel : clip.channels())
        std::ranges::copy_if(channel.curve->times, std::back_inserter(cuts), [](float time) { return time > 0; });
    std::ranges::sort(cuts);
    cuts.erase(std::ranges::unique(cuts).begin(), cuts.end());
    if (cuts.size() * plan.tracks.size() * 2 * sizeof(glm::vec4) > mostBytes) return {};

    Baker baker(skeleton, clip, plan, layout, mostBytes);
    for (std::size_t cut = 0; cut < cuts.size(); ++cut)
        if (!baker.add(cuts[cut], cuts[std::min(cut + 1, cuts.size() - 1)])) return {};
    baker.baked.fillBuckets();
    return std::move(baker.baked);
}

void BakedClip::fillBuckets() {
    lastBucket_ = static_cast<std::uint32_t>(4 * starts_.size());
    const float perSecond = static_cast<float>(lastBucket_) / starts_.back();
    bucketsPerSecond_ = std::isfinite(perSecond) ? perSecond : 0;
    std::uint32_t segment = 0;
    for (std::size_t bucket = 0; bucket <= lastBucket_; ++bucket) {
        while (segment + 1 < starts_.size() && bucketOf(starts_[segment + 1]) < bucket) ++segment;
        firstInBucket_.push_back(segment);
    }
    starts_.push_back(std::numeric_limits<float>::infinity());
}

std::size_t BakedClip::bytes() const {
    return std::span(starts_).size_bytes() + std::span(quads_).size_bytes() + std::span(firstInBucket_).size_bytes();
}

} // namespace rigscope
